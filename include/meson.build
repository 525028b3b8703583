public_inc = include_directories('.')
