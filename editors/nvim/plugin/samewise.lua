-- This runs at every start, so it loads nothing until the command is used.
if vim.g.loaded_samewise then
  return
end
vim.g.loaded_samewise = true

vim.api.nvim_create_user_command("Samewise", function(given)
  require("samewise.commands").run(given.fargs)
end, {
  nargs = "*",
  desc = "Ask whether edits changed what Haskell functions do",
  complete = function(lead, line, column)
    return require("samewise.commands").complete(lead, line:sub(1, column))
  end,
})
