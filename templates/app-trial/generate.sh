# Runs every generator and every change on the app seed. generators.spec.ts then checks and tests what they wrote.
set -e
g() { bun run --silent "$@"; }

g model create Customers name:string:required email:email:unique website:url balance:decimal rating:number
g model create case title:string:required body:text 'status:choice(open,closed):default=open' customer:references \
  'parent:references(case)' urgent:bool due:date seenAt:datetime order:integer:index extra:json scan:file author:owner
g model change case add "note:string:required:default=it's \"fine\"" code:string:unique
g model change case index status order
g model change case options status open waiting closed
g model change case remove order

g namespace create staff workspace --title='Help <desk> $(id)'
g namespace create portal token
g namespace change portal sign_in password token workspace
g namespace change portal sign_up open
g namespace create partner-area password
g namespace create site none --path=/public
g namespace create spare workspace
g namespace change spare path /other
g namespace change spare title Other
g model create reply body:text:required case:references:required sender:owner --namespace=portal

g page create cases --namespace=staff --model=case
g page create own-cases --namespace=portal --model=case --path=/portal/cases
g page create contact --namespace=site --model=case
g page change contact fields title body
g page change contact columns title created_at
g page change contact actions create
g model create visit customer:references:required guest:owner
g page create visits --namespace=portal --model=visit | grep 'cannot create any yet'
g page create bookings --namespace=portal --model=visit
g page change bookings fields customer | grep 'shows outsiders every customer'
g page create moved --namespace=staff --model=case
g page change moved namespace portal
g page create customers --namespace=site --model=customers
g page create about --namespace=spare --path=/
g page change about namespace staff
g page change about path /about
g page change about title 'About "us"'
g namespace change spare remove
g page create gone --namespace=staff
g page change gone remove

g schedule create nightly-report '0 3 * * *'
g schedule change nightly-report cron 30 2 '*' '*' mon
g schedule change nightly-report time_zone Europe/Berlin
g schedule create gone @daily
g schedule change gone remove
for verify in stripe shopify github standard hmac; do g webhook create "$verify" "$verify" SIGNING_SECRET; done
g webhook create gone hmac SIGNING_SECRET
g webhook change gone verify github
g webhook change gone secret OTHER_SECRET
g webhook change gone remove
