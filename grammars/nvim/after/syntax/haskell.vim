" `-- samewise: assume` comments and Liquid Haskell annotations. Items that are
" defined later win, so these outrank the plain comments.

syntax match samewiseAssumeLine /\%(^>\?\s*\)\@<=---*\%([ \t][-|^ \t]*\)\?samewise\s*:\s*assume\%(\a\|\d\)\@!.*$/
      \ contains=samewiseAssume
syntax match samewiseAssume /samewise\s*:\s*assume/ contained nextgroup=samewiseCondition skipwhite
syntax match samewiseCondition /\S.*$/ contained

syntax region samewiseLiquid matchgroup=samewiseLiquidDelimiter start=/{-@/ end=/@\?-}/
      \ contains=samewiseLiquidKeyword
" The first word is a keyword, such as `measure`, unless it is the name in a signature.
syntax match samewiseLiquidKeyword /\%({-@\s*\)\@20<=\a\+\ze\s\+[[:alpha:]_("]/ contained

highlight default link samewiseAssumeLine Comment
highlight default link samewiseAssume PreProc
highlight default link samewiseCondition Special
highlight default link samewiseLiquid Special
highlight default link samewiseLiquidDelimiter PreProc
highlight default link samewiseLiquidKeyword Keyword
