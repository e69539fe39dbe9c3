"""Views and charts. They authorise, parse, call one function and render."""
