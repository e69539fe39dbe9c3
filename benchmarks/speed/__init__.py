"""Times every feature through each interface: page, job and command line."""
