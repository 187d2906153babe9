#[=======================================================================[.rst:
Rcfe
----

Checks kernels at build time.

.. command:: rcfe_check

  ::

    rcfe_check(<name> SOURCES <file>...
               [FLAGS <flag>...] [DEFINITIONS <macro>...] [INCLUDE_DIRECTORIES <folder>...]
               [BEFORE <target>...] [EXCLUDE_FROM_ALL])

  Adds the target ``<name>``, which runs ``rcfe check`` on each source and fails if that does. A
  source is checked again when it, a header that it includes or its ``rcfe.toml`` changes. The
  targets after ``BEFORE`` are built only once the check has passed. Relative paths start from the
  current source folder.

``RCFE_EXECUTABLE`` is the program; by default it is looked for on the path.
#]=======================================================================]

include_guard(GLOBAL)

# From 3.20 on, makefiles follow a custom command's dependency file too.
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "rcfe_check needs CMake 3.20 or later")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

function(rcfe_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "SOURCES;FLAGS;DEFINITIONS;INCLUDE_DIRECTORIES;BEFORE")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "rcfe_check(${name}) needs SOURCES followed by the files to check")
  endif()
  find_program(RCFE_EXECUTABLE rcfe REQUIRED DOC "The rcfe program")

  list(TRANSFORM arg_DEFINITIONS REPLACE "^-D" "")
  list(TRANSFORM arg_DEFINITIONS PREPEND "-D")
  set(includes)
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    if(NOT directory MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH directory NORMALIZE)
    endif()
    list(APPEND includes "-I${directory}")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.rcfe")

  set(stamps)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME file_name)
    # Two sources may have one file name.
    string(MD5 digest "${source}")
    set(stamp "${folder}/${file_name}.${digest}")
    add_custom_command(
      OUTPUT "${stamp}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${RCFE_EXECUTABLE}" check ${arg_DEFINITIONS} ${includes} ${arg_FLAGS}
              -MD -MF "${stamp}.d" -MQ "${stamp}" "${source}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
      DEPENDS "${source}" "${RCFE_EXECUTABLE}"
      DEPFILE "${stamp}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Checking ${file_name}"
      COMMAND_EXPAND_LISTS
      VERBATIM)
    list(APPEND stamps "${stamp}")
  endforeach()

  if(arg_EXCLUDE_FROM_ALL)
    add_custom_target(${name} DEPENDS ${stamps})
  else()
    add_custom_target(${name} ALL DEPENDS ${stamps})
  endif()
  foreach(target IN LISTS arg_BEFORE)
    add_dependencies(${target} ${name})
  endforeach()
endfunction()

cmake_policy(POP)
