module example.test/models

go 1.26
