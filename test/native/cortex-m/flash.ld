SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.data.rel.ro*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
