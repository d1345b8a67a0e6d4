-- Subcommands that apply the server's code actions, without waiting for other servers' too.
local messages = require("samewise.messages")
local results = require("samewise.results")
local server = require("samewise.server")
local target = require("samewise.commands.target")

local M = {}

---The server knows where a function ends, so the cursor's line is passed on as it is.
---@param name? string
---@return integer? line
local function line_of(name)
  if name then
    local found = target.find(name)
    return found and found.line
  end
  return target.is_buffer_checked() and vim.fn.line(".") - 1 or nil
end

---@param name? string
---@param choose fun(actions: lsp.CodeAction[], apply: fun(action?: lsp.CodeAction))
local function with_actions(name, choose)
  local line, buffer = line_of(name), vim.api.nvim_get_current_buf()
  if not line then
    return
  end
  local tick = vim.b[buffer].changedtick
  ---@param action? lsp.CodeAction
  local function apply(action)
    if not action then
      return
    elseif not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick ~= tick then
      messages.warn("the buffer has changed since, so nothing was done.")
    elseif action.edit then
      vim.lsp.util.apply_workspace_edit(action.edit, results.ENCODING)
    else
      server.execute(action.command.command, action.command.arguments)
    end
  end
  local position = { line = line, character = 0 }
  server.request("textDocument/codeAction", {
    textDocument = { uri = vim.uri_from_bufnr(buffer) },
    range = { start = position, ["end"] = position },
    context = { diagnostics = {} },
  }, function(actions)
    if actions and #actions > 0 then
      choose(actions, apply)
    elseif name then
      messages.say(("`%s` has no verdict to act on."):format(name))
    else
      messages.say("the cursor is not in a function with a verdict.")
    end
  end)
end

---@param name? string
function M.pick(name)
  with_actions(name, function(actions, apply)
    vim.ui.select(actions, {
      prompt = "samewise:",
      format_item = function(action)
        return action.title
      end,
    }, apply)
  end)
end

---@param is_it fun(action: lsp.CodeAction): boolean
---@param absence string
---@return fun(name?: string)
local function shortcut(is_it, absence)
  return function(name)
    with_actions(name, function(actions, apply)
      local action = vim.iter(actions):find(is_it)
      if action then
        apply(action)
      else
        messages.say(absence)
      end
    end)
  end
end

---@param command string
local function runs(command)
  return function(action)
    return action.command ~= nil and action.command.command == command
  end
end

M.accept = shortcut(runs("samewise.accept"), "this function has no change to accept.")
M.longer = shortcut(runs("samewise.searchLonger"), "a longer search would tell nothing more.")
M.next = shortcut(runs("samewise.nextCounterexample"), "this function has no next counterexample.")
M.restore = shortcut(function(action)
  return vim.tbl_get(action, "data", "edit") == "restore"
end, "this function has no edit of its own to take back.")

return M
