"""What is known of each language. It all stands in the language's folder."""
