"""Stepwell in a web page, under Pyodide. `page/` has the JavaScript that it calls."""
