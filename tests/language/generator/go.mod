module heddle/generator

go 1.26
