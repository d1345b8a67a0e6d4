-- Read-only buffers that vanish with their windows.
local M = {}

---@param lines string[]
---@return integer buffer
function M.create(lines)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].bufhidden, vim.bo[buffer].modifiable = "wipe", false
  return buffer
end

---@param buffer integer
---@param close string|fun() What `q` does in it.
function M.close_with(buffer, close)
  vim.keymap.set("n", "q", close, { buffer = buffer, nowait = true, desc = "Close" })
end

return M
