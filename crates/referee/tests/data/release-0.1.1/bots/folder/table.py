with open("step.txt") as file:
    STEP = int(file.read())
