;; extends

; The directives are in plugin/samewise-directives.lua.

; {-@ measure size @-}
((comment) @keyword.directive.samewise
  (#lua-match? @keyword.directive.samewise "^{%-@")
  (#samewise-liquid! @keyword.directive.samewise "opener"))
((comment) @string.special.samewise
  (#lua-match? @string.special.samewise "^{%-@")
  (#samewise-liquid! @string.special.samewise "body"))
((comment) @keyword.samewise
  (#lua-match? @keyword.samewise "^{%-@")
  (#samewise-liquid! @keyword.samewise "keyword"))
((comment) @keyword.directive.samewise
  (#lua-match? @keyword.directive.samewise "^{%-@")
  (#samewise-liquid! @keyword.directive.samewise "closer"))

; -- samewise: assume n >= 0
;
; Adjacent comment lines are one node, and a capture has one range. So there is a pattern for the
; node's first assumption, one for its second, and so on.
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#contains? @keyword.directive.samewise "samewise")
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 1))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#contains? @keyword.directive.samewise "samewise")
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 2))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#contains? @keyword.directive.samewise "samewise")
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 3))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#contains? @keyword.directive.samewise "samewise")
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 4))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#contains? @keyword.directive.samewise "samewise")
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 5))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#contains? @keyword.directive.samewise "samewise")
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 6))
