// Package peers compares Waymark with other libraries, for equal results and for
// speed. It is a module of its own, so that importers of Waymark do not depend
// on those libraries. In this folder, run:
//
//	go test -bench .
//
// Each benchmark times both sides in turn and reports the ratio as "x-faster".
package peers
