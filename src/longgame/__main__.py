from longgame.cli import main

main()
