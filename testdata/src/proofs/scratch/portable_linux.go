package scratch

func Portable() string { return Must() }
