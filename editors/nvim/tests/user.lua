-- What a user does and sees.
local t = require("harness")

local M = {}

M.MATHS = [[
module Maths where

half :: Int -> Int
half n = n `div` 2

double :: Int -> Int
double n = n + n

twice :: Int -> Int
twice n = 2 * n
]]
M.HALF_HINT = "half (-1): was -1, now 0"

---@param root string
function M.git(root, ...)
  local identity = { "-c", "user.name=test", "-c", "user.email=test@example.invalid" }
  local command = vim.iter({ "git", identity, { ... } }):flatten():totable()
  local result = vim.system(command, { cwd = root }):wait()
  assert(result.code == 0, result.stderr)
end

function M.write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(vim.split(vim.trim(text), "\n"), path)
end

---A git repository with one commit. Its path has characters that mean something to Vim.
---@param files? table<string, string>
---@return string root
function M.project(files)
  local root = vim.fn.tempname() .. " 100% é"
  for name, text in pairs(files or { ["Maths.hs"] = M.MATHS }) do
    M.write(root .. "/" .. name, text)
  end
  M.git(root, "init", "--initial-branch=main")
  M.git(root, "add", ".")
  M.git(root, "commit", "--message=Start")
  return root
end

function M.edit(path)
  vim.cmd("silent edit " .. vim.fn.fnameescape(path))
end

function M.await_state(state)
  t.await("the state " .. state, function()
    return (require("samewise").results() or {}).state == state
  end)
end

---Opens a file, and waits for its first check.
---@param path? string `Maths.hs` in a new project by default.
---@return string folder
function M.open(path)
  path = path or M.project() .. "/Maths.hs"
  M.edit(path)
  M.await_state("done")
  return vim.fs.dirname(path)
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), "\n")
end

---Leaves the cursor on the change.
function M.replace(old, new)
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local first, last = line:find(old, 1, true)
    if first then
      vim.api.nvim_buf_set_text(0, row - 1, first - 1, row - 1, last, vim.split(new, "\n"))
      vim.api.nvim_win_set_cursor(0, { row, first - 1 })
      return
    end
  end
  error(old .. " is not in the buffer")
end

---The signs and virtual text of every plugin, and of Neovim itself, as `LINE SIGN TEXT`.
---@return string[]
function M.marks(buffer)
  local shown = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer or 0, -1, 0, -1, { details = true })) do
    local details, parts = mark[4], {}
    table.insert(parts, details.sign_text)
    for _, chunks in ipairs({ details.virt_text or {}, unpack(details.virt_lines or {}) }) do
      for _, chunk in ipairs(chunks) do
        table.insert(parts, chunk[1])
      end
    end
    if #parts > 0 then
      local words = vim.trim(table.concat(parts, " ")):gsub("%s+", " ")
      table.insert(shown, ("%d %s"):format(mark[2] + 1, words))
    end
  end
  return shown
end

function M.await_mark(part)
  t.await("a mark with " .. part, function()
    return table.concat(M.marks(), "\n"):find(part, 1, true)
  end)
end

function M.break_half()
  M.replace("`div`", "`quot`")
  M.await_mark(M.HALF_HINT)
  M.await_state("done")
end

---Runs a command, and picks from each of its menus the item that has the next of these texts.
---@param command string
---@param ... string
function M.pick(command, ...)
  local wanted, select = { ... }, vim.ui.select
  vim.ui.select = function(items, options, choose)
    local part = table.remove(wanted, 1)
    choose((assert(
      vim.iter(items):find(function(item)
        return (options.format_item or tostring)(item):find(part, 1, true)
      end),
      part .. " is not offered"
    )))
  end
  vim.cmd(command)
  t.await("the menus", function()
    return #wanted == 0
  end)
  vim.ui.select = select
end

function M.completions(line)
  return vim.fn.getcompletion(line, "cmdline")
end

function M.clients()
  return vim.lsp.get_clients({ name = "samewise" })
end

return M
