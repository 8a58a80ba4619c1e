from wherewithal.cli import main

main()
