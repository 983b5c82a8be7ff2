"""Browser tests of the HTML report, which check_html_report.py runs."""
