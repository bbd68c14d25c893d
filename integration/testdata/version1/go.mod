module example.com/version1

go 1.24
