package main

import (
	"encoding/binary"
	"math"

	"github.com/waymark/waymark/tokens/internal/feature"
	"github.com/waymark/waymark/tokens/internal/sample"
)

const (
	// The shapes are penalised less, so that they carry the average and the
	// hashes, which collide, only correct it.
	shapePenalty = 0.2
	hashPenalty  = 0.7
	iterations   = 60
)

// row is one equation: the weights at indexes add up to tokens.
type row struct {
	indexes []uint32
	tokens  float64
}

// trust is the inverse of the variance of the row, which grows with its length.
func (r row) trust() float64 { return 1 / (r.tokens + 4) }

func newRow(s sample.Sample, tokens int) row {
	var c feature.Context
	indexes := make([]uint32, 0, 2*len(s.Before+s.Text))
	for _, b := range []byte(s.Before + s.Text) {
		c = c.Next(b)
		shape, hash := c.Indexes()
		indexes = append(indexes, shape, hash)
	}
	return row{indexes[2*len(s.Before):], float64(tokens)}
}

type vector = [feature.Count]float64

func (r row) addTo(v *vector, amount float64) {
	for _, i := range r.indexes {
		v[i] += amount
	}
}

func penalty(index int) float64 {
	if index < feature.Shapes {
		return shapePenalty
	}
	return hashPenalty
}

// solve minimises the trusted squared errors of rows plus the penalised squared
// weights, by conjugate gradients with a diagonal preconditioner.
func solve(rows []row) *vector {
	var weights, residual, diagonal, direction vector
	for _, r := range rows {
		r.addTo(&residual, r.trust()*r.tokens)
		r.addTo(&diagonal, r.trust())
	}
	for i := range diagonal {
		diagonal[i] += penalty(i)
	}
	previous := 1.0
	for range iterations {
		var norm float64
		for i, r := range &residual {
			norm += r * r / diagonal[i]
		}
		if norm == 0 {
			break
		}
		for i, r := range &residual {
			direction[i] = r/diagonal[i] + norm/previous*direction[i]
		}
		previous = norm
		product := multiply(rows, &direction)
		var curvature float64
		for i, d := range &direction {
			curvature += d * product[i]
		}
		for i, d := range &direction {
			weights[i] += norm / curvature * d
			residual[i] -= norm / curvature * product[i]
		}
	}
	return &weights
}

// multiply applies the matrix of the normal equations to v.
func multiply(rows []row, v *vector) *vector {
	var product vector
	for i := range product {
		product[i] = penalty(i) * v[i]
	}
	for _, r := range rows {
		var sum float64
		for _, i := range r.indexes {
			sum += v[i]
		}
		r.addTo(&product, r.trust()*sum)
	}
	return &product
}

// encode rounds weights to the table that feature.Estimate reads.
func encode(weights *vector) []byte {
	var table []byte
	for _, w := range weights {
		scaled := min(max(math.Round(w*feature.Scale), math.MinInt16), math.MaxInt16)
		table = binary.LittleEndian.AppendUint16(table, uint16(int16(scaled)))
	}
	return table
}
