# Stock phrases for each type of clause, as patterns over lower-case text. "~" stands for up to 90 characters, and a
# list in a list means that all its patterns occur. For a trained type a match is one more piece of evidence; it is what
# lets a type with a dozen examples be learned. For the types under `plain` a match decides.
trained:
  affiliate_license_licensee:
    - 'grants?~ to~(?:affiliate|subsidiar)~(?:licen[cs]e|right)'
    - 'sub-?licen[cs]~(?:affiliate|subsidiar)'
  affiliate_license_licensor:
    - '(?:affiliate|subsidiar|group)~\bgrants?\b~licen[cs]e'
    - 'on behalf of (?:itself|its)~grant'
  anti_assignment:
    - ['assign|transfer', 'agreement|hereunder', 'consent|approval|\bvoid']
    - '(?:not|neither|no party)\b~assign~(?:agreement|rights)'
    - 'terminat~(?:event of|upon) (?:its|an|any) .?assignment'
  audit_rights:
    - ['audit|inspect|examin', 'books|records|facilit|premises|accounts']
    - 'right to (?:audit|inspect)|access to~(?:books|records)'
  cap_on_liability:
    - ['liab', 'consequential|punitive|lost profits|loss of profit']
    - 'liabilit~(?:exceed|limited to)|(?:aggregate|maximum|total|entire|cumulative) liability'
    - '(?:sole|exclusive) remed|(?:action|claim|suit)~(?:brought|commenced)~(?:more than|within)'
  change_of_control:
    - 'change (?:of|in) (?:the )?(?:control|ownership)'
    - ['merge|substantially all|controlling interest|operation of law|voting (?:stock|securities|shares)', 'terminat|consent|noti[cf]']
  competitive_restriction_exception:
    - ['notwithstanding|nothing|except|provided,? (?:however|that)|not (?:apply|be deemed|prohibit|prevent|restrict|preclude)', 'compet[ei][^n]|exclusivity|solicit']
    - '(?:nothing|not)\b~(?:prohibit|prevent|restrict|preclude)~ from'
    - '(?:restrictions?|foregoing|exclusivity)~not apply|become non-?exclusive|(?:less|more) than~(?:percent|%)~(?:stock|securities|shares)'
  covenant_not_to_sue:
    - '(?:not|never|neither)\b~(?:contest|challenge|attack|dispute|impair|oppose)~(?:validity|ownership|title|right|mark|patent)'
    - 'not to sue|covenant~not~\bsue\b|not~(?:institute|assert|bring)~(?:against|claim|proceeding)'
    - ['challeng|contest', 'validity|enforceability', 'patent|mark|intellectual']
  exclusivity:
    - '(?<!non-)(?<!non )(?<!non- )\bexclusive\b[^.]{0,50}(?:licen[cs]e|right to|distribut|agent|supplier|provider|basis|sponsor|reseller|partner)'
    - '\bexclusively (?:from|with|to|through|for)|\bexclusivity|all (?:of )?(?:its|their)~requirements|\bsole (?:agent|supplier|provider|distributor|source)'
    - '\bnot\b~(?:appoint|grant|sell|supply|purchase|enter into|licen[cs]e|obtain)~(?:any other|third part|other than)'
  insurance:
    - '(?:maintain|carry|obtain|procure|keep)~insurance|additional insured|liability insurance'
  ip_ownership_assignment:
    - '(?:hereby|shall|will|agrees? to)(?: \w+){0,3} assigns?\b~(?:right, title|intellectual|invention|copyright|patent|ownership)'
    - 'works?[ -](?:made[ -])?for[ -]hire'
    - ['invent|improvement|work product|deliverable|developed|created|conceived', '(?:be|become|are)(?: \w+){0,5} (?:property of|owned)|vest in|belong to|(?:shall|will) own']
  irrevocable_or_perpetual_license:
    - ['perpetu|irrevocabl', 'licen[cs]e|right to use']
  joint_ip_ownership:
    - 'joint(?:ly)?[ -]own|owned jointly|co-own|joint (?:property|invention|ip\b|patent|intellectual|work)|undivided~interest'
  license_grant:
    - 'grant~(?:licen[cs]e|right to (?:use|reproduce|display))'
  liquidated_damages:
    - 'liquidated damages|(?:termination|cancell?ation|break-?up) (?:fee|charge|payment)|not (?:as )?a penalty'
    - ['terminat|breach|fail|cancel', '\bpay', 'penalty|(?:amount|sum|fee) equal to|lump sum']
  minimum_commitment:
    - 'minimum~(?:purchase|order|quantit|royalt|sales|volume|commit|amount|payment|fee|number|units)|take.or.pay|shortfall'
    - '(?:purchase|order|sell|deliver|spend|provide|pay)~(?:at least|no less than|not less than|a minimum of)'
  most_favored_nation:
    - 'most[ -]favou?red|(?:more|less|as) favou?rable~(?:than|as|other|third)'
    - ['(?:lower|better|higher|lowest|best|favou?rable)(?: \w+){0,2} (?:price|pricing|rate|terms|fee|royalt)', 'other|third part']
  no_solicit_of_customers:
    - '(?:solicit|divert|entice|induce|interfere|circumvent|call on|take away)~(?:customer|client|supplier|subscriber|distributor|accounts)'
    - '\bnot\b~(?:contact|target|market to|approach|sell~directly)~(?:customer|client|users)'
  no_solicit_of_employees:
    - '(?:solicit|\bhire|recruit|entice|induce|offer employment)~(?:employee|personnel|employment|staff)'
  non_compete:
    - ['\b(?:not|neither|no|refrain)\b', 'compet(?:e|es|ing|itive|itor|itors|ition)\b']
    - '\bnot\b~(?:directly or indirectly|engage in)~(?:business|similar|outside|develop|sell|market)'
  non_disparagement:
    - 'disparag|derogatory|defam|disrepute|tarnish|denigrat'
    - '(?:harm|injur|damag|detriment|adverse|jeopard|negative|unfavou?rabl|prejudic)~(?:reputation|good name|goodwill|image)'
  non_transferable_license:
    - ['non-? ?(?:transfer|assign|sublicens)|not (?:be )?(?:transferable|assignable)|personal', 'licen[cs]e|right to']
    - '\bnot\b~(?:sub-?licen[cs]e|transfer|assign)~licen[cs]e'
  post_termination_services:
    - ['(?:upon|after|following|on|event of)(?: \w+){0,4} (?:termination|expiration|expiry)', 'transition|continue|assist|cooperat|repurchase|inventory|transfer|sell']
    - 'wind[ -]?(?:down|up)|sell-?off|transition (?:period|services|assistance)|last[ -](?:time )?buy'
  price_restrictions:
    - ['price|\bfees?\b|\brates?\b', 'increase|raise|adjust', 'not (?:to )?exceed|not (?:be )?(?:more|increase)|more than|limited to|lesser of|capped|\bonce\b']
    - '(?:prices?|fees|pricing)~(?:remain|be) (?:fixed|firm|unchanged)|\bnot\b~(?:increase|raise|reduce|lower) (?:\w+ ){0,2}(?:price|fee)'
  revenue_profit_sharing:
    - '(?:%|percent)~(?:revenue|profit|net sales|gross|receipts|proceeds|income)'
    - '(?:revenue|profit)s?[ -](?:shar|split)|(?:share|split)~(?:revenue|profit)|royalt~(?:%|percent|per unit)'
  rofr_rofo_rofn:
    - 'first (?:refusal|offer|negotiation|right|option|opportunity)|\brof[nor]\b|right to match'
    - '(?:option|right) to (?:purchase|acquire|negotiate|obtain)|(?:before|prior to) (?:offering|entering|granting|selling)~third'
  source_code_escrow:
    - ['escrow|deposit', 'source|software']
  termination_for_convenience:
    - ['terminat|cancel', 'without cause|convenience|for any reason|no reason|without (?:\w+ ){1,2}reason|at any time|sole discretion']
    - '(?:may|right to)~(?:terminat|cancel)~(?:days|months).{0,30}notice'
  third_party_beneficiary:
    - '(?:is|are|be|deemed)(?: an?| the)?(?: (?:intended|express|expressly|and)){0,3} third.part(?:y|ies).beneficiar'
    - ['except|other than|save', 'third.party.beneficiar|rights of third parties']
  uncapped_liability:
    - ['except|exclud|other than|not apply|nothing', 'liab|limitation', 'negligence|wil+ful|indemni|confidential|fraud|death|infring']
    - 'unlimited liability|liab~(?:unlimited|uncapped|without limit\b)|no (?:cap|limit) on~liability'
  unlimited_all_you_can_eat_license:
    - 'unlimited~(?:number|use|copies|access|licen[cs]e|right|user|calls)|enterprise[ -](?:wide|licen[cs]e)'
  volume_restriction:
    - '(?:up to|maximum of|no more than|not more than|not exceed|in excess of|exceeds?|limited to)~(?:hours|users|units|cop(?:y|ies)|days per|appearances|sessions|impressions|quantit|forecast|per (?:year|month|day))|maximum (?:\w+ )?(?:quantity|volume|number)'
    - ['exceed|in excess of|more than', 'additional (?:fee|charge|cost|compensation)|overage']
  warranty_duration:
    - 'warranty period|warrant~(?:period of|for)~(?:days|months|years?)\b'
    - ['defect|non-?conform|reject', 'within~(?:days|months)']
  expiration_date:
    - ['\bterm\b|agreement', 'expire|continue|remain in|terminate on|ending', 'years?\b|months|until|anniversary|20\d\d|perpetu']
  renewal_term:
    - ['renew|extend', 'successive|additional|consecutive|further|year.to.year']
  notice_period_to_terminate_renewal:
    - ['renew|extend|then.current', 'noti[cf]', 'prior to|before|in advance']
  law:
    - '(?:governed|construed|interpreted)~\blaws?\b|\blaws?\b~govern'
plain:
  indemnification:
    - &indemnifies '\b(?:shall|will|must|agrees?|undertakes?|hereby)\b(?![^.]{0,12}\b(?:not|be|have no)\b)[^.]{0,70}?\b(?:indemnif(?:y|ies)|(?:hold|save)s?\b[^.]{0,80}harmless)'
    - '\b(?:shall|will) be (?:indemnified|held harmless)|\bindemnifies\b'
    - ['harmless|defend', *indemnifies]
    - ['claims|losses|damages', *indemnifies]
  auto_renewal:
    - '(?<!not )(?<!not be )automatically,? (?:be |and \w+ )?(?:renew|extend|continue)'
    - '(?<!not )(?<!not be )\b(?:renew|extend)\w*(?: itself)? automatically|(?<!no )automatic (?:renewal|extension)s? (?:each )?(?:for|of)'
    - 'tacit(?:ly)? renew|renew\w* tacitly|auto-?renews|unless~notice of non-? ?renewal'
    - ['(?:shall|will) (?:\w+ ){0,3}(?:renew|renewed|extended)\b|\brenews\b|(?:continue|thereafter)~(?:successive|year.to.year|month.to.month)', 'unless|until', '\bterm\b|agreement|lease']
  payment:
    - ['\b(?:pay|paid|payable|payments?|due|remit)\b', '\binvoice|\bnet \d\d|in (?:advance|arrears)|\b(?:fees?|rent|royalt\w+|price)\b~within']
  forum:
    - '(?:submit|consent)~jurisdiction of|exclusive (?:jurisdiction|venue)|(?:seat|place|venue) of~arbitration'
    - 'arbitration~(?:held|conducted|take place|seated) in'
  liability_limit:
    - 'in no event~liable|(?:aggregate|maximum|total|cumulative) liability|liability~(?:not exceed|limited to)'
  termination_right:
    - '\b(?:may|can|right|entitled|option|elect)\b~\b(?:terminat|cancel)|\bterminable|terminated (?:by|upon|at any time)|\bmay end\b'
  confidentiality:
    - '(?:keep|kept|hold|held|treat|maintain|protect)~(?:confiden|secre)|non-?disclosure agreement|confidentiality agreement'
    - ['\b(?:not|neither|no)\b~(?:disclos|divulg|reveal)', 'confiden|proprietary|secret|information']
  force_majeure:
    - 'force majeure|acts? of god|(?:beyond|outside)~control'
