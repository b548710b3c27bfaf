module heddle/language

go 1.26
