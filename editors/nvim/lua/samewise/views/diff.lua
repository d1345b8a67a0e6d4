-- A function's two versions side by side, in a tab page of their own.
local scratch = require("samewise.views.scratch")

local M = {}

---@class samewise.Versions
---@field old string
---@field new string
---@field baseline string
---@field explanation string

---It gets no filetype, which would invite language servers and linters.
---@param text string
---@param prefers_tree_sitter boolean
---@return integer buffer
local function haskell_buffer(text, prefers_tree_sitter)
  local buffer = scratch.create(vim.split(text:gsub("\n$", ""), "\r?\n"))
  if not (prefers_tree_sitter and pcall(vim.treesitter.start, buffer, "haskell")) then
    vim.bo[buffer].syntax = "haskell"
  end
  return buffer
end

---@param window integer
---@param heading string
local function dress(window, heading)
  vim.api.nvim_win_call(window, vim.cmd.diffthis)
  local set = vim.wo[window][0]
  set.winbar = " " .. heading:gsub("%c", " "):gsub("%%", "%%%%")
  -- The texts are short, and a long outcome may differ only at its end.
  set.foldenable, set.foldcolumn, set.wrap, set.linebreak = false, "0", true, true
  -- These would not be the file's line numbers.
  set.number, set.relativenumber = false, false
end

---@param name string
---@param versions samewise.Versions
function M.open(name, versions)
  local origin = vim.api.nvim_get_current_win()
  local prefers_tree_sitter = vim.b.ts_highlight == true
  local old = haskell_buffer(versions.old, prefers_tree_sitter)
  local new = haskell_buffer(versions.new, prefers_tree_sitter)
  vim.api.nvim_buf_set_name(old, ("samewise://%d/old %s"):format(old, name))
  vim.api.nvim_buf_set_name(new, ("samewise://%d/new %s"):format(new, name))
  vim.cmd("tab sbuffer " .. old)
  dress(vim.api.nvim_get_current_win(), ("old %s · %s"):format(name, versions.baseline))
  dress(vim.api.nvim_open_win(new, true, { split = "right" }), ("new %s · q closes"):format(name))

  local function close()
    local remaining = vim.tbl_filter(vim.api.nvim_buf_is_valid, { old, new })
    for _, buffer in ipairs(remaining) do
      vim.api.nvim_buf_delete(buffer, { force = true })
    end
    if #remaining > 0 and vim.api.nvim_win_is_valid(origin) then
      vim.api.nvim_set_current_win(origin)
    end
  end
  for _, buffer in ipairs({ old, new }) do
    scratch.close_with(buffer, close)
    -- Half a diff is no use, however the other half was closed.
    vim.api.nvim_create_autocmd(
      "BufWipeout",
      { buffer = buffer, callback = vim.schedule_wrap(close) }
    )
  end
end

return M
