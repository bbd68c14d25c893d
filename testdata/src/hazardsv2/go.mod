module example.com/hazardsv2

go 1.26
