-- The whole configuration of a Neovim under test.
local tests = vim.fs.dirname(vim.fs.abspath(debug.getinfo(1, "S").source:sub(2)))
local plugin = vim.fs.dirname(tests)
vim.opt.runtimepath:prepend(plugin)
vim.opt.runtimepath:append(plugin .. "/after")
package.path = tests .. "/?.lua;" .. package.path
vim.o.swapfile = false
vim.g.samewise = { binary = vim.env.SAMEWISE_BINARY }
