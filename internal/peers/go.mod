module github.com/waymark/waymark/internal/peers

go 1.26.0

require (
	github.com/adrg/strutil v0.3.1
	github.com/waymark/waymark v0.0.0
	pgregory.net/rapid v1.3.0
)

replace github.com/waymark/waymark => ../..
