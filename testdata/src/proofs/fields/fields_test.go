package fields

// What a test stores does not count against the program.
func stub() private { return private{dir: "testdata"} }
