// Package sturdy holds only tests. They give the whole of Waymark logs that are
// cut, growing, hostile, from Windows or very large.
package sturdy
