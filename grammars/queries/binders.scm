; The variables that a pattern brings into scope.

(pattern/variable) @binder

; xs@(_ : _)
(as bind: (variable) @binder)

; Order {total}
(field_pattern field: (field_name (variable) @binder) !pattern)

; Order {..} binds fields that only the type's declaration can name.
(record constructor: (_) @wildcard (field_pattern . (wildcard)))
