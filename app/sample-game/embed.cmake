# Writes the file INPUT as an array of bytes into the header OUTPUT, so that the game needs no file to run.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "static const unsigned char dungeonExport[] = {\n${bytes}};\n")
