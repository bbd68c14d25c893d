rm -f "$completions"
