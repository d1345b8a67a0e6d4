-- Subcommands that start and stop the server.
local attach = require("samewise.attach")
local server = require("samewise.server")

local M = {}

---@param buffer? integer One to check whatever `auto_attach` says.
local function start_with(buffer)
  server.switch_on()
  server.start(buffer)
  vim.tbl_map(attach.if_wanted, vim.api.nvim_list_bufs())
end

function M.start()
  start_with(attach.is_haskell_file(0) and vim.api.nvim_get_current_buf() or nil)
end

M.stop = server.stop

function M.restart()
  server.stop()
  start_with(nil)
end

function M.toggle()
  if server.is_running() then
    M.stop()
  else
    M.start()
  end
end

return M
