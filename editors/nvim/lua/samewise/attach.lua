-- Decides which buffers are checked.
local messages = require("samewise.messages")

local M = {}

local FILETYPES = { haskell = true, lhaskell = true }

---Not a scratch buffer, nor one with a name such as `fugitive://…`.
---@param buffer integer
function M.is_haskell_file(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return false
  end
  local name = vim.api.nvim_buf_get_name(buffer)
  return FILETYPES[vim.bo[buffer].filetype] ~= nil
    and vim.bo[buffer].buftype == ""
    and name ~= ""
    and not name:find("^%a[%w+.-]*://")
end

---@param buffer integer
---@param options samewise.Options
local function is_wanted(buffer, options)
  local choice = options.auto_attach
  if type(choice) ~= "function" then
    return choice
  end
  local succeeded, answer = pcall(choice, buffer)
  if not succeeded then
    messages.warn_once("vim.g.samewise.auto_attach failed: " .. tostring(answer))
  end
  return succeeded and answer
end

---@param buffer integer
function M.if_wanted(buffer)
  if not M.is_haskell_file(buffer) then
    return
  end
  local server = require("samewise.server")
  local options = not server.is_switched_off and server.options()
  if options and is_wanted(buffer, options) then
    server.start(buffer)
  end
end

---Plugins often set a buffer's filetype before they make it a scratch buffer.
---@param buffer integer
function M.when_settled(buffer)
  if vim.fn.has("nvim-0.11") == 0 then
    messages.warn_once("the plugin needs Neovim 0.11 or later.")
    return
  end
  vim.schedule(function()
    M.if_wanted(buffer)
  end)
end

return M
