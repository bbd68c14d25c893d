package store

import "os"

func Unregister() error { return os.Remove(`C:\ProgramData\app\service.xml`) }
