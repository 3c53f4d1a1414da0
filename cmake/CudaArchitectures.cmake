# cycles_choose_architectures(RESULT KNOWN CARDS) picks the GPU architectures to compile for. KNOWN
# lists those of the toolkit, and CARDS those of this machine, as 75 for compute capability 7.5.
# The result is empty if every card is older than the toolkit knows.
function(cycles_choose_architectures result known cards)
  list(SORT known COMPARE NATURAL)
  set(chosen "")
  foreach(card IN LISTS cards)
    # For a card newer than the toolkit, the driver compiles the PTX of the nearest one below.
    set(nearest "")
    foreach(architecture IN LISTS known)
      if(architecture LESS_EQUAL card)
        set(nearest ${architecture})
      endif()
    endforeach()
    list(APPEND chosen ${nearest})
  endforeach()
  list(REMOVE_DUPLICATES chosen)

  # With no card, as on a login node: V100, T4, A100 to L40, and H100, whose PTX serves later cards.
  if(NOT cards)
    set(chosen 75-real 80-real 90)
    if(70 IN_LIST known)
      list(PREPEND chosen 70-real)
    endif()
  endif()
  set(${result} "${chosen}" PARENT_SCOPE)
endfunction()
