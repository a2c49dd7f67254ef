"""Playing a prepared fight many times through the real deciders. It never touches a log or a campaign's dice."""
