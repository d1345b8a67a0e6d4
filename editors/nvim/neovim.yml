# What selene needs to know of Neovim's Lua. lua-language-server checks the uses of `vim`.
base: lua51
globals:
  vim:
    any: true
