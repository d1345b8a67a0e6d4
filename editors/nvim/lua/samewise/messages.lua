-- Tells the user things without ever stopping them at a hit-enter prompt.
local toast = require("samewise.views.toast")

local M = {}

local MOST_KEPT = 200
---Two echoes with no redraw between them cause a prompt.
local BETWEEN_ECHOES_MS = 1000

---@type string[]
M.history = {}
---@type table<string, true>
local said_once = {}
local last_echo = -math.huge

---A replacement, such as a notification plugin, copes with long text by itself.
local function is_notify_built_in()
  return debug.getinfo(vim.notify, "S").source:find("vim/_[%w/]*editor") ~= nil
end

---@param text string
local function can_echo(text)
  return vim.api.nvim_get_mode().mode == "n"
    and vim.o.cmdheight > 0
    and vim.uv.now() - last_echo > BETWEEN_ECHOES_MS
    and not text:find("\n")
    and vim.fn.strdisplaywidth(text) < vim.v.echospace
end

---@param text string
---@param level integer
local function deliver(text, level)
  if not is_notify_built_in() or #vim.api.nvim_list_uis() == 0 then
    vim.notify(text, level)
  elseif can_echo(text) then
    last_echo = vim.uv.now()
    vim.api.nvim_echo({ { text, level >= vim.log.levels.WARN and "WarningMsg" or nil } }, true, {})
  else
    toast.show(text)
  end
end

---@param text string The server's messages start with its name already.
---@param level? integer One of `vim.log.levels`, `INFO` by default.
function M.say(text, level)
  text = "samewise: " .. text:gsub("^samewise: ", "")
  table.insert(M.history, os.date("%H:%M:%S ") .. text)
  if #M.history > MOST_KEPT then
    table.remove(M.history, 1)
  end
  vim.schedule(function()
    deliver(text, level or vim.log.levels.INFO)
  end)
end

---@param text string
function M.warn(text)
  M.say(text, vim.log.levels.WARN)
end

---For a lasting problem, which each file that is opened would meet again.
---@param text string
function M.warn_once(text)
  if not said_once[text] then
    said_once[text] = true
    M.warn(text)
  end
end

---A user who asks for something deserves to hear again why it cannot be done.
function M.allow_repeats()
  said_once = {}
end

return M
