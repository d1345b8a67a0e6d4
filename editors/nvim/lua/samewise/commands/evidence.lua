-- Subcommands that show why a function has its verdict.
local diff = require("samewise.views.diff")
local server = require("samewise.server")
local target = require("samewise.commands.target")

local M = {}

local WIDEST_HOVER = 90

---@param name? string
---@param show fun(name: string, versions: samewise.Versions)
local function with_versions(name, show)
  local found, buffer = target.find(name), vim.api.nvim_get_current_buf()
  if not found then
    return
  end
  server.request(
    "samewise/versions",
    { uri = vim.uri_from_bufnr(buffer), ["function"] = found.name },
    function(versions)
      if vim.api.nvim_get_current_buf() == buffer then
        show(found.name, versions)
      end
    end
  )
end

---@param name? string
function M.diff(name)
  with_versions(name, diff.open)
end

---@param name? string
function M.hover(name)
  with_versions(name, function(_, versions)
    vim.lsp.util.open_floating_preview(vim.split(versions.explanation, "\n"), "markdown", {
      focus_id = "samewise",
      max_width = WIDEST_HOVER,
      border = vim.o.winborder == "" and "rounded" or nil,
    })
  end)
end

---A lens that names no function is about the file's problem, which the server puts in words.
---@param command lsp.Command
function M.of_lens(command)
  local name = command.arguments[2]
  if type(name) == "string" then
    M.diff(name)
  else
    server.execute(command.command, command.arguments)
  end
end

return M
