"""What is known of each language. No code names one: it all stands in the language's folder."""
