module example.com/disposable

go 1.26
