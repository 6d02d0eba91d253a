package retro

import "errors"

var errNilWrite = errors.New("the report or the writer is nil")
