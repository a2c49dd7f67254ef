"""The main journeys in Firefox and WebKit, which players' phones mostly are. Selenium drives Debian's own builds."""
