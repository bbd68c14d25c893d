package fields

func (e *elsewhere) adopt(path string) { e.fifth = path }
