"""The public pages, the JSON API and the desk. They call the services and hold no rule."""
