#!/usr/bin/env python3
from bgrec.cli import main

if __name__ == "__main__":
    main()
