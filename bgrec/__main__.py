from bgrec.cli import main

main()
