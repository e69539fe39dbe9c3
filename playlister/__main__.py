from playlister.cli.main import main

main()
