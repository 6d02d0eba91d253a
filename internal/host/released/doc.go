// Package released tests that the files which each release wrote or read still open.
// Its test data is never edited: a new release adds a folder.
package released
