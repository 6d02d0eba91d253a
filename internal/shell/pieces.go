package shell

// pieces joins strings, without copying when there is only one.
type pieces struct {
	only string
	many []byte
}

func (p *pieces) add(s string) {
	switch {
	case p.many != nil:
		p.many = append(p.many, s...)
	case p.only == "":
		p.only = s
	default:
		p.many = append([]byte(p.only), s...)
	}
}

func (p *pieces) String() string {
	if p.many != nil {
		return string(p.many)
	}
	return p.only
}
