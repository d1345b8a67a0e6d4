-- Subcommands that are about more than one function.
local attach = require("samewise.attach")
local messages = require("samewise.messages")
local server = require("samewise.server")

local M = {}

---Completion cannot be asynchronous, and must not hold the editor for long.
local COMPLETION_TIMEOUT_MS = 5000

---The current file, or else the working directory.
---@return string
local function here()
  return attach.is_haskell_file(0) and vim.api.nvim_buf_get_name(0) or vim.fn.getcwd()
end

---@param method string
---@param field string
---@return string[]
local function completions(method, field)
  local client = server.client()
  local params = { uri = vim.uri_from_fname(here()) }
  ---@diagnostic disable-next-line: param-type-mismatch
  local reply = client and client:request_sync(method, params, COMPLETION_TIMEOUT_MS, 0)
  return vim.tbl_map(function(choice)
    return choice[field]
  end, reply and reply.result or {})
end

function M.baseline_names()
  return completions("samewise/baselines", "baseline")
end

---Bare names first, as they are the quicker to type.
function M.function_names()
  local names, seen = {}, {}
  for _, field in ipairs({ "name", "qualified" }) do
    for _, name in ipairs(completions("samewise/functions", field)) do
      names[#names + 1], seen[name] = not seen[name] and name or nil, true
    end
  end
  return names
end

---@param revision? string
function M.baseline(revision)
  local uri = vim.uri_from_fname(here())
  if revision then
    server.execute("samewise.setBaseline", { revision, uri })
    return
  end
  server.request("samewise/baselines", { uri = uri }, function(choices)
    vim.ui.select(choices, {
      prompt = "Compare edits with:",
      format_item = function(choice)
        return ("%s: %s"):format(choice.label, choice.detail)
      end,
    }, function(choice)
      if choice then
        server.execute("samewise.setBaseline", { choice.baseline, uri })
      end
    end)
  end)
end

---Asks for those that are not given.
---@param first? string
---@param second? string
function M.compare(first, second)
  if second then
    server.execute("samewise.compare", { first, second })
    return
  end
  server.request("samewise/functions", { uri = vim.uri_from_fname(here()) }, function(functions)
    local names = {}
    for _, it in ipairs(functions) do
      names[#names + 1] = it.qualified ~= first and it.qualified or nil
    end
    if #names == 0 then
      messages.say("found no function to compare.")
      return
    end
    vim.ui.select(
      names,
      { prompt = first and ("Compare %s with:"):format(first) or "Compare:" },
      function(name)
        if name then
          M.compare(first or name, first and name)
        end
      end
    )
  end)
end

function M.workspace()
  -- The server finds the repositories of open files by itself, but there may be none.
  local root = not attach.is_haskell_file(0) and vim.fs.root(here(), ".git") or nil
  if not server.is_switched_off then
    server.start(attach.is_haskell_file(0) and vim.api.nvim_get_current_buf() or nil)
    if not server.is_running() then
      return
    end
  end
  server.when_ready(function(client)
    if root then
      local folder = { uri = vim.uri_from_fname(root), name = root }
      client:notify(
        "workspace/didChangeWorkspaceFolders",
        { event = { added = { folder }, removed = {} } }
      )
    end
    server.execute("samewise.checkWorkspace")
    require("samewise.views.quickfix").open()
  end)
end

function M.cancel()
  server.execute("samewise.cancel")
end

return M
