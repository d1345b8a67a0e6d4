-- Tree-sitter directives that narrow captures to parts of a comment, which has no child nodes.
-- Each gives a capture that has nothing to show an empty range.

-- Without `all`, Neovim 0.11 passes a node for each capture where later versions pass a list.
local REGISTRATION = { force = true, all = true }
local ASSUMPTION = "^%s*%-%-[-|^%s]*()samewise%s*:%s*assume%f[^%w]()%s*()"

---@param match table<integer, TSNode[]>
---@param capture integer
---@param metadata vim.treesitter.query.TSMetadata
---@param range? Range4
local function narrow(match, capture, metadata, range)
  local row, column = match[capture][1]:start()
  metadata[capture] = metadata[capture] or {}
  metadata[capture].range = range or { row, column, row, column }
end

---@param node TSNode
---@param source integer|string
---@param wanted integer Counts from 1.
---@return Range4? marker
---@return Range4? condition
local function assumption(node, source, wanted)
  local text = vim.treesitter.get_node_text(node, source)
  if not vim.startswith(text, "--") then
    return nil, nil
  end
  local row, column = node:start()
  -- A comment after code on its line is no assumption.
  local follows_code = type(source) == "number"
    and vim.api.nvim_buf_get_text(source, row, 0, row, column, {})[1]:find("%S")
  for line in vim.gsplit(text, "\n") do
    local first, last, condition = line:match(ASSUMPTION)
    if first and not follows_code then
      wanted = wanted - 1
      if wanted == 0 then
        return { row, column + first - 1, row, column + last - 1 }, {
          row,
          column + condition - 1,
          row,
          column + #line,
        }
      end
    end
    row, column, follows_code = row + 1, 0, false
  end
  return nil, nil
end

vim.treesitter.query.add_directive("samewise-assume!", function(match, _, source, words, metadata)
  local marker, condition = words[2], words[3]
  local ranges = { assumption(match[marker][1], source, assert(tonumber(words[4]))) }
  narrow(match, marker, metadata, ranges[1])
  narrow(match, condition, metadata, ranges[2])
end, REGISTRATION)

---@param node TSNode
---@param source integer|string
---@return table<"opener"|"body"|"keyword"|"closer", Range4?>
local function liquid_parts(node, source)
  local text = vim.treesitter.get_node_text(node, source)
  local row, column, end_row, end_column = node:range()
  local body_start, body_end = column + #"{-@", end_column - #(text:match("@?%-}$", 4) or "")
  -- The first word is a keyword, such as `measure`, unless it is the name in a signature.
  local first, last = text:match('^{%-@[ \t]*()%a+()[ \t]+[%a_("]')
  return {
    opener = { row, column, row, body_start },
    body = { row, body_start, end_row, body_end },
    keyword = first and { row, column + first - 1, row, column + last - 1 },
    closer = { end_row, body_end, end_row, end_column },
  }
end

vim.treesitter.query.add_directive("samewise-liquid!", function(match, _, source, words, metadata)
  local capture, part = words[2], words[3]
  narrow(match, capture, metadata, liquid_parts(match[capture][1], source)[part])
end, REGISTRATION)
