"""Works out the settings that a site leaves out, from a sample of its lines."""
