;; extends

; The directives are in plugin/samewise-directives.lua.

; {-@ measure size @-}
((comment) @keyword.directive.samewise @string.special.samewise @keyword.samewise
  (#lua-match? @keyword.samewise "^{%-@")
  (#samewise-liquid! @keyword.directive.samewise @string.special.samewise @keyword.samewise))

; -- samewise: assume n >= 0
;
; Adjacent comment lines are one node, and a capture has one range. So there is a pattern for the
; node's first assumption, one for its second, and so on.
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 1))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 2))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 3))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 4))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 5))
([(comment) (haddock)] @keyword.directive.samewise @string.special.samewise
  (#samewise-assume! @keyword.directive.samewise @string.special.samewise 6))
