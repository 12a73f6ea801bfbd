# Writes the files of the page as C arrays: cmake -DFOLDER=... -DOUTPUT=... -P embed.cmake
# They are bytes, since ISO C promises only short string literals.

function(embed name)
  set(digits "")
  foreach(file ${ARGN})
    file(READ ${FOLDER}/${file} more HEX)
    string(APPEND digits "${more}")
  endforeach()
  string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
  set(source "${source}const unsigned char ${name}[] = {\n${bytes}0};\n" PARENT_SCOPE)
endfunction()

set(source "#include \"text/write/steps.h\"\n")
embed(page_head head.html)
embed(page_style style.css)
embed(page_body body.html)
# The scripts share one scope, and each uses only those before it.
embed(page_script elements.js rules.js search.js board.js arrays.js code.js tree.js timeline.js
  practice.js main.js)
file(WRITE ${OUTPUT} "${source}")
