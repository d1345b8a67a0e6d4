-- The messages so far, and what the server wrote to stderr.
local messages = require("samewise.messages")
local scratch = require("samewise.views.scratch")

local M = {}

local MOST_LINES_READ = 2000

---Neovim keeps the stderr of all servers in one file, each line with its program's name.
---@param path string
---@return string[]
local function server_lines(path)
  local options = require("samewise.options").read()
  local program = options and options.binary or "samewise"
  local lines = vim.fn.filereadable(path) == 1 and vim.fn.readfile(path, "", -MOST_LINES_READ) or {}
  return vim.tbl_filter(function(line)
    return line:find(program, 1, true) ~= nil
  end, lines)
end

function M.open()
  local path = vim.lsp.log.get_filename()
  local text = ("Messages:\n%s\n\nFrom %s:\n%s"):format(
    table.concat(messages.history, "\n"),
    path,
    table.concat(server_lines(path), "\n")
  )
  local buffer = scratch.create(vim.split(text, "\n"))
  scratch.close_with(buffer, "<Cmd>bwipeout<CR>")
  vim.api.nvim_open_win(buffer, true, { split = "below", win = -1 })
end

return M
